id: first-bend
kind: golf
text: First Bend
hint: Add a black hole, and drag it until the dotted line ends in the ring.
before: golf-story
background: art/golf/space.png
quota: 2
misses: 9
holes: 1
# [x, y, z] from the middle of the field: x runs right, y up the top view, z up the side view.
chute: {at: [-400, -60, 0], velocity: [190, 0, 0]}
goal: {at: [330, 80, 0], radius: 46}
# `content solve first-bend` wrote this, and `content validate` flies it.
solution:
  - {at: [-89, 117, 0], mass: 7}
