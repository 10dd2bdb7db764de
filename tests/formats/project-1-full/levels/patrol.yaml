id: patrol
kind: course
text: Patrol
levels: [dawn]
place: 0
icon: art/pier-icon.png
coordinates: [80, 50]
width: 10%
victory: won
shooter: {restSeconds: 0.5}
hud: {showHelp: false}
