id: big-catch
place: harbour
text: Catch of the day
question:
  - "What has Pip caught today?"
  - "Pick everything that is true"
image: art/interactions/big-catch
coordinates: [50, 64]
width: 21%
requiredStars: 0

answers:
  - id: big-catch-two-fish
    text: There are just two fish in the crate
    correct: false
    response: "Count again. One of them is feeling left out."
  - id: big-catch-boot
    text: There is a boot on her hook
    correct: true
    response: "A fine green welly. Now she only needs the other one."
  - id: big-catch-three-fish
    text: There are three fish in the crate
    correct: true
    response: "One, two, three, all standing to attention."
  - id: big-catch-crab-crate
    text: The crab is in the crate
    correct: false
    response: "Not this crab. He is far too clever for that."
  - id: big-catch-fish-hook
    text: There is a fish on her hook
    correct: false
    response: "Have you ever met a fish with a heel?"
  - id: big-catch-crab-free
    text: The crab has not been caught
    correct: true
    response: "Quite right. He only came to watch."

hints:
  - id: big-catch-hint-line
    text: "Follow the fishing line all the way down."
    answers:
      - big-catch-boot
      - big-catch-fish-hook
  - id: big-catch-hint-count
    text: "Count the fish, one nose at a time."
    answers:
      - big-catch-two-fish
      - big-catch-three-fish
  - id: big-catch-hint-crab
    text: "Who is that beside Pip's feet?"
    answers:
      - big-catch-crab-crate
      - big-catch-crab-free
