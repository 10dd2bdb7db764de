id: over-the-top
kind: golf
text: Over the Top
hint: It looks right from the top, yet it misses. Look from the SIDE.
background: art/golf/space.png
quota: 3
misses: 8
holes: 2
chute: {at: [-400, 0, 0], velocity: [190, 0, 0]}
# Holes that stay level with the chute can never lift a rock this high.
goal: {at: [340, 0, 120], radius: 32}
obstacles:
  - {at: [170, -20, -30], radius: 58, image: art/golf/planet-4.svg}
  - {at: [-150, -110, -110], radius: 40, image: art/golf/planet-2.svg}
solution:
  - {at: [-332, 16, 167], mass: 5}
