# Kinds of enemy. A wave gives each one its size and its speed.
id: cloud
kind: enemy
image: {frames: [art/patrol/cloud-1.svg, art/patrol/cloud-2.svg], fps: 3}
---
id: meteor
kind: enemy
image: {frames: [art/patrol/meteor.svg], spin: 120}
---
id: moth
kind: enemy
image:
  frames: [art/patrol/moth-1.svg, art/patrol/moth-2.svg, art/patrol/moth-3.svg, art/patrol/moth-2.svg]
---
id: spark
kind: enemy
image: {frames: [art/patrol/spark-1.svg, art/patrol/spark-2.svg], fps: 8}
gun: {every: 1.8, image: art/patrol/bolt.svg}
---
id: storm-cloud
kind: enemy
image: {frames: [art/patrol/boss-1.svg, art/patrol/boss-2.svg], fps: 1.5}
gun: {every: 1.3, speed: 300, aimed: true, image: art/patrol/bolt.svg}
---
# Kinds of pick-up.
id: warm-bun
kind: pickup
effect: health
amount: 3
image: art/patrol/health.svg
---
id: bubble
kind: pickup
effect: shield
seconds: 7
image: art/patrol/shield.svg
---
id: triple-lantern
kind: pickup
effect: weapon
seconds: 8
bullets: 3
cooldown: 0.4
image: art/patrol/weapon.svg
