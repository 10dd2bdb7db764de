id: links
kind: course
text: Links
levels: [orbit]
place: 0
icon: art/pier-icon.png
coordinates: [60, 20]
width: 10%
art: {rock: {frames: [art/walk_1.png], spin: 90}}
golf: {countdown: 1, restSeconds: 0.5}
