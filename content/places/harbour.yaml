# A place: an icon on the map that opens a scene.

# Unique across the game, and the same as the file name.
id: harbour
# The label under the icon.
text: The Harbour
# The marker on the map.
icon: art/places/harbour-icon.svg
# The background, 3840x2160.
image: art/places/harbour.png
# The icon's top-right corner: [% from the right, % from the top].
coordinates: [70, 30]
# Of the screen's width. The height follows from the icon's shape.
width: 21%
# Stars needed to open this place.
requiredStars: 0
