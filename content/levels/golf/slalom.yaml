id: slalom
kind: golf
text: Slalom
hint: One hole for each turn. SLOWER gives you time to think.
background: art/golf/space.png
quota: 3
misses: 7
holes: 3
chute: {at: [-410, -110, 0], velocity: [170, 110, 0]}
goal: {at: [390, 90, 0], radius: 28}
obstacles:
  - {at: [-170, -70, 0], radius: 66, image: art/golf/planet-3.svg}
  - {at: [90, 112, 0], radius: 62, image: art/golf/planet-4.svg}
  - {at: [255, 110, 0], radius: 52}
  - {at: [330, -130, 0], radius: 40, image: art/golf/planet-2.svg}
solution:
  - {at: [-92, 3, 0], mass: 9}
  - {at: [288, 36, 0], mass: 7}
