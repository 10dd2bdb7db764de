id: 0
text: The pier
icon: art/pier-icon.png
image: art/pier.png
coordinates: [42, 30]
width: 200px
requiredStars: 0
