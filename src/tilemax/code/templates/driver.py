def tilemax_holds(value, rank):
    if not rank:
        return not hasattr(value, "__len__")
    return hasattr(value, "__len__") and all(tilemax_holds(item, rank - 1) for item in value)
def tilemax_moved(result, given, rank):
    parts = result if isinstance(result, (tuple, [].__class__)) else ()
    return next(one for one in (result, *parts, given) if tilemax_holds(one, rank))
tilemax_lines = open("input.txt").read().splitlines()
tilemax_size, tilemax_choice = int(tilemax_lines[0]), int(tilemax_lines[-1])
tilemax_board = [[int(word) for word in line.split()] for line in tilemax_lines[1:-1]]
CALLS
raise SystemExit
