# A course: levels in order, behind a marker in a place. Clearing them all earns a star.
id: sky-patrol
kind: course
text: Sky Patrol
levels: [dusk-patrol, moth-hour, thunderhead]

place: harbour
icon: art/patrol/marker.svg
coordinates: [6, 66]
width: 14%
requiredStars: 1

victory: patrol-victory
defeat: patrol-defeat
music: sound/patrol.ogg

# A look is an image, or frames that take turns.
art:
  ship: {frames: [art/patrol/ship-1.svg, art/patrol/ship-2.svg], fps: 12}
  bullet: art/patrol/bullet.svg
  explosion:
    fps: 16
    frames:
      - art/patrol/boom-1.svg
      - art/patrol/boom-2.svg
      - art/patrol/boom-3.svg
      - art/patrol/boom-4.svg
      - art/patrol/boom-5.svg
      - art/patrol/boom-6.svg
