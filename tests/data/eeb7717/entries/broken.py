import guesslab

guesslab.serve(lambda view, rng: view.low + (view.high - view.low) // (view.high - view.low))
