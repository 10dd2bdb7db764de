id: over-the-top
kind: golf
text: Over the Top
hint: It looks right from the top, yet it misses. Look from the SIDE.
background: art/golf/space.png
quota: 3
misses: 8
holes: 2
chute: {at: [-400, 0, -90], velocity: [190, 0, 0]}
goal: {at: [340, 0, 100], radius: 32}
obstacles:
  - {at: [250, 20, -90], radius: 58, image: art/golf/planet-4.svg}
  - {at: [-150, -110, 90], radius: 40, image: art/golf/planet-2.svg}
solution:
  - {at: [-350, 7, 23], mass: 5}
