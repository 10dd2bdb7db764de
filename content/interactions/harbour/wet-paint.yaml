id: wet-paint
place: harbour
text: Wet paint
question:
  - "How is Bruno getting on with his boat?"
  - "Pick everything that is true"
image: art/interactions/wet-paint
coordinates: [25, 62]
width: 21%
requiredStars: 2

answers:
  - id: wet-paint-finished
    text: He has painted the whole boat
    correct: false
    response: "Not quite. One end is still white."
  - id: wet-paint-asleep
    text: He has fallen asleep
    correct: true
    response: "Shh! He will say he was only resting his eyes."
  - id: wet-paint-yellow
    text: He is using yellow paint
    correct: false
    response: "Have another look at the end of his brush."
  - id: wet-paint-half
    text: The boat is about half painted
    correct: true
    response: "Yes. It will look lovely from one direction."
  - id: wet-paint-spilt
    text: The paint tin has tipped over
    correct: true
    response: "Oh dear. At least the pier is getting a fresh coat."

hints:
  - id: wet-paint-hint-eyes
    text: "Look at Bruno's eyes. Can you almost hear him?"
    answers:
      - wet-paint-asleep
  - id: wet-paint-hint-boat
    text: "Is the boat the same colour at both ends?"
    answers:
      - wet-paint-finished
      - wet-paint-half
  - id: wet-paint-hint-puddle
    text: "Where did that puddle come from?"
    answers:
      - wet-paint-spilt
      - wet-paint-yellow
