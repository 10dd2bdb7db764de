id: main
kind: menu
items:
  - {label: Play, action: new-game}
  - {label: Continue, action: continue}
  - {label: About, action: open, screen: end}
  - {label: Quit, action: quit}
tileMap: {tiles: {a: {frames: [art/pier.png, art/lost-hat.png], seconds: 1}}, grid: [aa, aa]}
---
id: end
kind: info-box
image: logo
text: The end
extra: Goodbye
buttons: [{label: Back, action: back}]
