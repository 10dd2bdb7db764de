format: 1
title: Harbour Days
name: harbour-days
space: {source: [3840, 2160], game: [960, 540]}
font: type/bars.ttf
sounds: {choose: sound/tap.wav, right: sound/tap.wav, wrong: sound/tap.wav, star: sound/tap.wav, locked: sound/tap.wav}
start: main
ending: end
map: {image: art/pier.png}
infoBox: {folder: art/info, errorImage: logo}
dayNight: {seconds: 60, tints: [{at: 0, color: "#FFFFFF"}, {at: 0.5, color: "#8080FF"}]}
layout: {menu: {title: {source: [0, 0, 3840, 400], game: [0, 0, 960, 100]}}}
textStyles: {answer: {lineHeight: 72, lines: 3}}
colors: {focus: "#FF8800"}
keys: {hint: [f1]}
numbers: {keyRepeatDelay: 20}
words: {back: Leave, needs: {one: One to go}}
