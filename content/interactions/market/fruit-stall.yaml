id: fruit-stall
place: market
text: Mabel's stall
question:
  - "What is Mabel selling today?"
  - "Count carefully, then pick all that are true"
image: art/interactions/fruit-stall
coordinates: [40, 54]
width: 19%
requiredStars: 1

answers:
  - id: fruit-stall-four-apples
    text: There are four apples
    correct: true
    response: "Three below and one showing off on top."
  - id: fruit-stall-five-apples
    text: There are five apples
    correct: false
    response: "There were, but Mabel had elevenses."
  - id: fruit-stall-bananas
    text: There is a bunch of bananas
    correct: false
    response: "Sold out. Somebody has been dropping the skins, too."
  - id: fruit-stall-three-pears
    text: There are three pears
    correct: true
    response: "Yes, a pair of pears and a spare."
  - id: fruit-stall-more-pears
    text: There are more pears than apples
    correct: false
    response: "It is close, but the apples win by one."
  - id: fruit-stall-pumpkin-ground
    text: The pumpkin is on the ground
    correct: true
    response: "It was much too heavy to lift."
  - id: fruit-stall-two-pumpkins
    text: There are two pumpkins
    correct: false
    response: "Only one, though it is big enough for two."

hints:
  - id: fruit-stall-hint-apples
    text: "Count the red fruit. Remember the one on top."
    answers:
      - fruit-stall-four-apples
      - fruit-stall-five-apples
  - id: fruit-stall-hint-pears
    text: "Now count the green fruit."
    answers:
      - fruit-stall-three-pears
      - fruit-stall-more-pears
  - id: fruit-stall-hint-pumpkin
    text: "Look down for something big and orange."
    answers:
      - fruit-stall-pumpkin-ground
      - fruit-stall-two-pumpkins
