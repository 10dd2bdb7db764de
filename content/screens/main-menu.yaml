id: main-menu
kind: menu
background: art/menu.png
# An item is a label and an action. The game lays them out.
items:
  - {label: Play Game, action: new-game, askName: true}
  - {label: Continue, action: continue}
  - {label: How to Play, action: open, screen: how-to-play}
  - {label: High Scores, action: high-scores}
  - {label: Settings, action: settings}
  - {label: Credits, action: open, screen: credits}
  - {label: Quit, action: quit}
