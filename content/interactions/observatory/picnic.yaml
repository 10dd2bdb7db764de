id: picnic
place: observatory
text: A hilltop picnic
question:
  - "How is the picnic going?"
  - "Pick every answer that fits"
image: art/interactions/picnic
coordinates: [49, 64]
width: 20%
requiredStars: 1

answers:
  - id: picnic-quarrel
    text: Bea and Otto are quarrelling
    correct: false
    response: "With smiles like those? Not a chance."
  - id: picnic-happy
    text: They are both happy
    correct: true
    response: "Yes! They are laughing so much that their eyes have shut."
  - id: picnic-rain
    text: It is pouring with rain
    correct: false
    response: "Not a drop, for once."
  - id: picnic-eaten
    text: They have eaten all the cake
    correct: false
    response: "Not yet. Give them a minute."
  - id: picnic-hot
    text: Their drinks are hot
    correct: true
    response: "You can see the steam. Mind your whiskers!"
  - id: picnic-bored
    text: Otto the otter is bored
    correct: false
    response: "He is having the time of his life."

hints:
  - id: picnic-hint-faces
    text: "Look at both of their faces."
    answers:
      - picnic-happy
      - picnic-quarrel
      - picnic-bored
  - id: picnic-hint-mugs
    text: "What is curling up from the mugs?"
    answers:
      - picnic-hot
