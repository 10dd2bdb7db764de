id: crab
place: cove
text: Crab
question: Which?
image: art/lost-hat.png
coordinates: [70, 20]
width: 10%
requiredStars: 0
answers:
  - {id: crab-right-0, text: right, correct: True}
  - {id: crab-right-1, text: right, correct: True}
  - {id: crab-wrong-0, text: wrong, correct: False}
