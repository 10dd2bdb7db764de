id: around-the-moon
kind: golf
text: Around the Moon
hint: A heavier hole pulls harder. Turn the wheel to change its mass.
background: art/golf/space.png
quota: 3
misses: 8
holes: 2
chute: {at: [-400, 0, 0], velocity: [190, 70, 0]}
goal: {at: [340, -40, 0], radius: 38}
obstacles:
  - {at: [20, -10, 0], radius: 62}
solution:
  - {at: [-93, 85, 0], mass: 5}
