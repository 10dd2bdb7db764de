id: telescope
place: observatory
text: No stars at all
question:
  - "Olive cannot see a thing. What is going on?"
  - "Pick every answer that fits"
image: art/interactions/telescope
coordinates: [22, 58]
width: 22%
requiredStars: 2

answers:
  - id: telescope-glasses
    text: She has forgotten her glasses
    correct: false
    response: "They are right there on her beak."
  - id: telescope-sock
    text: A sock is covering the telescope
    correct: true
    response: "So that is where it went! Now she can see the stars."
  - id: telescope-ground
    text: The telescope points at the ground
    correct: false
    response: "It is tilted up at the sky, just as it should be."
  - id: telescope-asleep
    text: She is fast asleep
    correct: false
    response: "Her eyes are open. Owls are good at evenings."
  - id: telescope-puzzled
    text: She is puzzled
    correct: true
    response: "One eyebrow up, one eyebrow down. What a mystery!"

hints:
  - id: telescope-hint-end
    text: "Follow the telescope to its far end."
    answers:
      - telescope-sock
      - telescope-ground
  - id: telescope-hint-brows
    text: "Look at her eyebrows, and just above her head."
    answers:
      - telescope-puzzled
      - telescope-asleep
      - telescope-glasses
