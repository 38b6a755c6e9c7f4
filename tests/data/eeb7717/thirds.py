import guesslab


class Thirds:
    def guess(self, view, rng):
        third = (view.high - view.low) // 3
        return rng.choice([view.low + third, view.high - third])


guesslab.serve(Thirds)
