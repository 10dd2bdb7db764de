id: ending
kind: info-box
image: ending
text: >-
  You found every star! The lanterns are lit, the buns are warm,
  and the whole bay is out on the hill to watch the sky.
extra: Thank you for playing.
buttons:
  - {label: Stay, action: back}
  - {label: Credits, action: open, screen: credits}
  - {label: Menu, action: open, screen: main-menu}
