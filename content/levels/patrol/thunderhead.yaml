id: thunderhead
kind: shooter
text: Into the Storm
before: thunderhead-story
seconds: 25
refillHealth: true
layers:
  - {image: art/patrol/sky-storm.png, speed: 6}
  - {image: art/patrol/hills.svg, speed: 30}
  - {image: art/patrol/waves.svg, speed: 80}
waves:
  - {enemies: [meteor, moth], at: 2, every: 1.2, size: [1, 3], speed: [2, 5], direction: [-25, 25]}
  - {enemies: [spark], at: 4, every: 3.5, size: 2, speed: 2}
  - {enemies: [cloud], at: 8, every: 2.8, size: [4, 5], speed: [2, 3]}
  # This wave outlasts the timer, so it keeps the boss company.
  - {enemies: [moth], at: 28, until: 120, every: 2.5, size: 1, speed: [2, 3]}
pickups:
  - {pickup: triple-lantern, at: 9}
  - {pickup: warm-bun, at: 19}
  - {pickup: triple-lantern, at: 33}
  - {pickup: bubble, at: 42}
boss:
  enemy: storm-cloud
  text: Old Thunderhead
  hitPoints: 20
  radius: 85
  points: 200
  music: sound/boss.ogg
