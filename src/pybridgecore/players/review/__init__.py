"""The review of a board: each call and card, judged by what its player could see."""
