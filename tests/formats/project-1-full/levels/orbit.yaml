id: orbit
kind: golf
text: First Orbit
hint: Pull the rock upward.
quota: 2
misses: 1
holes: 2
chute: {at: [-400, 0, 0], velocity: [200, 0, 0]}
goal: {at: [300, 90, 0], radius: 30}
solution:
  - {at: [0, 60, 0], mass: 2}
