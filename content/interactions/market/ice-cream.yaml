id: ice-cream
place: market
text: Oh no, ice cream!
question:
  - "Splat! How are Bea and Fergus doing?"
  - "Pick every answer that fits"
image: art/interactions/ice-cream
coordinates: [68, 63]
width: 22%
requiredStars: 0

answers:
  - id: ice-cream-delighted
    text: Bea the rabbit is delighted
    correct: false
    response: "Those are not happy tears. Look at her mouth."
  - id: ice-cream-sad
    text: Bea the rabbit is sad
    correct: true
    response: "Poor Bea. Even her ears have drooped."
  - id: ice-cream-cross
    text: Fergus the fox is cross
    correct: false
    response: "Not a bit. He has a gentle smile."
  - id: ice-cream-kind
    text: Fergus the fox is being kind
    correct: true
    response: "He is offering her his own, cherry and all."
  - id: ice-cream-dropped
    text: Fergus has dropped his ice cream
    correct: false
    response: "His is safe. Whose cone is empty?"

hints:
  - id: ice-cream-hint-face
    text: "Look at Bea's eyes, mouth and ears."
    answers:
      - ice-cream-sad
      - ice-cream-delighted
  - id: ice-cream-hint-paw
    text: "What is Fergus holding out, and who is it for?"
    answers:
      - ice-cream-kind
      - ice-cream-cross
      - ice-cream-dropped
