id: lantern-line
place: observatory
text: Lantern time
question:
  - "Fergus is hanging up the lanterns"
  - "Pick everything that is true"
image: art/interactions/lantern-line
coordinates: [72, 55]
width: 21%
requiredStars: 0

answers:
  - id: lantern-line-five
    text: Five lanterns hang on the line
    correct: true
    response: "Five up, and one still to go."
  - id: lantern-line-three-stars
    text: Three lanterns are star-shaped
    correct: false
    response: "Count the pointy ones again."
  - id: lantern-line-all-round
    text: All the lanterns are round
    correct: false
    response: "Some of them have five points."
  - id: lantern-line-two-stars
    text: Two lanterns are star-shaped
    correct: true
    response: "Yes, two, to make the real stars feel at home."
  - id: lantern-line-red-carried
    text: Fergus is carrying a red lantern
    correct: false
    response: "The red ones are all up already."
  - id: lantern-line-six
    text: Six lanterns hang on the line
    correct: false
    response: "Nearly! The one Fergus has is not on the line yet."
  - id: lantern-line-blue-carried
    text: Fergus is carrying a blue lantern
    correct: true
    response: "He has saved his favourite for last."
  - id: lantern-line-green
    text: One of the lanterns is green
    correct: false
    response: "His jacket is green, but it does not light up."

hints:
  - id: lantern-line-hint-line
    text: "Count along the line from pole to pole."
    answers:
      - lantern-line-five
      - lantern-line-six
  - id: lantern-line-hint-shapes
    text: "How many lanterns have points?"
    answers:
      - lantern-line-two-stars
      - lantern-line-three-stars
      - lantern-line-all-round
  - id: lantern-line-hint-stick
    text: "What colour is the lantern on the end of his stick?"
    answers:
      - lantern-line-blue-carried
      - lantern-line-red-carried
      - lantern-line-green
