from games.ratings.models import MATCHES_TO_RANK, Rating
from games.ratings.settlement import settle
from tests.matches.support import Game
from tests.support import signed_in


def finished(*players, **terms):
    """A match in which the players are placed in this order."""
    game = Game(creator=players[0], seats=len(players), joined=1, **terms)
    for player in players[1:]:
        game.join(player)
    game.players = list(players)
    for seat in range(len(players) - 1, 0, -1):
        assert game.move(seat, "resign").status_code == 200
    return game


def settled(*players, **terms):
    game = finished(*players, **terms)
    settle(match_id=game.id)
    return game


def ranked(name, shown, *, matches=MATCHES_TO_RANK, variant="classic"):
    player = signed_in(name)
    Rating.objects.create(
        user=player.user, variant=variant, mu=25, sigma=5, shown=shown, matches=matches
    )
    return player
