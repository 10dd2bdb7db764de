# An interaction: a marker in a place that opens a picture puzzle.

# Unique across the game, and the same as the file name.
id: windy-day
# The id of the place it stands in.
place: harbour
# The label under the marker.
text: A windy day
# A heading, then an instruction.
question:
  - "Whoosh! What is happening to Otto?"
  - "Pick every answer that fits"
# No extension: the .svg is the marker, the .png (1600x1280) the picture.
image: art/interactions/windy-day
# The marker's top-right corner: [% from the right, % from the top].
coordinates: [75, 60]
# Of the screen's width. The height follows from the marker's shape.
width: 19%
# Stars needed from this place to open it.
requiredStars: 0

# The player picks every correct answer. Each response is the reply to that pick.
answers:
  - id: windy-day-surprised
    text: He looks surprised
    correct: true
    response: "Yes! His eyes are wide and his mouth is a big round O."
  - id: windy-day-sleepy
    text: He looks sleepy
    correct: false
    response: "Nobody could nod off in this wind. Look at his eyes again."
  - id: windy-day-cap
    text: His cap is blowing away
    correct: true
    response: "There it goes! It always did want to travel."
  - id: windy-day-scarf
    text: He has lost his scarf
    correct: false
    response: "It is flapping hard, but it is still round his neck."

# Each hint lists the answers it helps with. Give every correct answer a hint.
hints:
  - id: windy-day-hint-face
    text: "Look at his eyes and his mouth."
    answers:
      - windy-day-surprised
      - windy-day-sleepy
  - id: windy-day-hint-clothes
    text: "What is he still wearing, and what has flown off?"
    answers:
      - windy-day-cap
      - windy-day-scarf
