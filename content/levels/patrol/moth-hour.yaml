id: moth-hour
kind: shooter
text: The Moth Hour
seconds: 35
layers:
  - {image: art/patrol/sky-night.png, speed: 6}
  - {image: art/patrol/hills.svg, speed: 30}
  - {image: art/patrol/waves.svg, speed: 80}
waves:
  - {enemies: [moth], at: 2, every: 1.3, size: [1, 3], speed: [2, 4], direction: [-30, 30]}
  - {enemies: [spark], at: 9, until: 30, every: 4, size: 2, speed: 1, direction: 0}
  - {enemies: [cloud, meteor], at: 18, until: 32, every: 2.3, size: [3, 5], speed: [2, 3]}
pickups:
  - {pickup: bubble, at: 16}
  - {pickup: warm-bun, at: 25}
