id: 1
place: 0
text: The lost hat
question: ["How does the sailor feel?", "Pick every word that fits"]
image: art/lost-hat.png
coordinates: [20, 40]
width: 20%
requiredStars: 0
answers:
  - {id: 2, text: Upset, correct: true, response: Yes. He is frowning.}
  - {id: 3, text: Proud, correct: false, response: Look at his mouth.}
hints:
  - {id: 4, text: "Is he smiling?", answers: [2, 3]}
