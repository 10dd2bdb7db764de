id: cove
text: Cove
icon: art/pier-icon.png
image: art/pier.png
coordinates: [5, 15]
width: 200px
requiredStars: 1
