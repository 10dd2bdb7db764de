id: observatory
text: The Observatory
icon: art/places/observatory-icon.svg
image: art/places/observatory.png
coordinates: [8, 11]
width: 20%
requiredStars: 5
