id: homecoming
kind: golf
text: Homecoming
hint: Steer from the top, lift from the side, then check both again.
background: art/golf/space.png
quota: 4
misses: 6
holes: 3
interval: 3
chute: {at: [-410, 120, -110], velocity: [185, 0, 0]}
goal: {at: [370, -110, 100], radius: 26}
obstacles:
  - {at: [40, 110, -100], radius: 60, image: art/golf/planet-3.svg}
  - {at: [170, -30, 20], radius: 64, image: art/golf/planet-4.svg}
  - {at: [-170, -90, 100], radius: 44}
  - {at: [340, 90, -60], radius: 36, image: art/golf/planet-2.svg}
solution:
  - {at: [118, -90, -103], mass: 7}
  - {at: [-351, 74, -120], mass: 3}
