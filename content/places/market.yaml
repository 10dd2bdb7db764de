id: market
text: The Market
icon: art/places/market-icon.svg
image: art/places/market.png
coordinates: [39, 23]
width: 20%
requiredStars: 2
