id: dusk-patrol
kind: shooter
text: Dusk Patrol
before: patrol-story
seconds: 30
layers:
  - {image: art/patrol/sky-dusk.png, speed: 6}
  - {image: art/patrol/hills.svg, speed: 30}
  - {image: art/patrol/waves.svg, speed: 80}
# Sizes and speeds run from 1 to 5. Each enemy gets one from its wave's range.
waves:
  - {enemies: [cloud], at: 2, every: 1.7, size: [1, 4], speed: [1, 2], direction: [-8, 8]}
  - {enemies: [meteor], at: 12, until: 27, every: 2.1, size: [1, 2], speed: [3, 4]}
pickups:
  - {pickup: triple-lantern, at: 14}
