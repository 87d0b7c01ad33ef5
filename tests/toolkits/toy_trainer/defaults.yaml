base:
  counted_in: tokens
  cards: 1
  stepper: adam
