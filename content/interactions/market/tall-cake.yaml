id: tall-cake
place: market
text: A very tall cake
question:
  - "Look out, Monty! What might happen next?"
  - "Pick everything that looks likely"
image: art/interactions/tall-cake
coordinates: [11, 60]
width: 19%
requiredStars: 2

answers:
  - id: tall-cake-slip
    text: He slips on a banana skin
    correct: true
    response: "It is right where his foot is going. Somebody shout!"
  - id: tall-cake-puddle
    text: He steps in a puddle
    correct: false
    response: "The ground is quite dry. Something else is lying there."
  - id: tall-cake-candles
    text: He blows out the candles on the cake
    correct: false
    response: "There are no candles, only one nervous cherry."
  - id: tall-cake-topple
    text: The cake topples over
    correct: true
    response: "It is leaning already. Have your plate ready."

hints:
  - id: tall-cake-hint-foot
    text: "Where is his next step going to land?"
    answers:
      - tall-cake-slip
      - tall-cake-puddle
  - id: tall-cake-hint-cake
    text: "Look at the cake from bottom to top. Is it straight?"
    answers:
      - tall-cake-topple
      - tall-cake-candles
