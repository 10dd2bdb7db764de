id: the-long-way
kind: golf
text: The Long Way Back
hint: The ring is behind the chute. Swing the rocks right round a heavy hole.
background: art/golf/space.png
quota: 3
misses: 8
holes: 2
chute: {at: [-240, 110, 0], velocity: [150, 0, 0]}
goal: {at: [-370, -100, 0], radius: 36}
obstacles:
  - {at: [-270, 10, 0], radius: 48, image: art/golf/planet-2.svg}
  - {at: [300, 60, 0], radius: 56, image: art/golf/planet-3.svg}
solution:
  - {at: [-212, 38, 0], mass: 8}
