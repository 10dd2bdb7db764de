id: dawn
kind: shooter
text: Dawn
seconds: 3
before: story
pickups: [{pickup: gun, at: 0}]
boss: {enemy: moth, text: Big Moth, hitPoints: 2}
waves:
  - {enemies: [moth], every: 1}
---
id: moth
kind: enemy
gun: {every: 2, aimed: true}
---
id: gun
kind: pickup
effect: weapon
