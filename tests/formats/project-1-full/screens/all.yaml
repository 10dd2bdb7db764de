id: home
kind: menu
items:
  - {label: Play, action: new-game, askName: true}
  - {label: Scores, action: high-scores}
  - {label: Settings, action: settings}
---
id: story
kind: info-box
text: Off you go, {name}.
---
id: won
kind: info-box
text: You scored {score}.
