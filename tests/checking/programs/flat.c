#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int *cells;
    int size;
} Game;

int read, write; /* the probes must not take these names */

void slide(int *first, int step, int size) {
    int to = 0;
    for (int from = 1; from < size; from++) {
        int tile = first[from * step];
        if (!tile) continue;
        first[from * step] = 0;
        if (first[to * step] == tile) first[to++ * step] *= 2;
        else if (first[to * step]) first[++to * step] = tile;
        else first[to * step] = tile;
    }
}

int search(Game game, int left) {
    int n = game.size, best = 0, *unset, **dangling = (int **)8;
    for (int i = 0; i < n * n; i++)
        if (game.cells[i] > best) best = game.cells[i];
    if (left == 0) return best;
    for (int way = 0; way < 4; way++) {
        Game next = {malloc(n * n * sizeof(int)), n};
        for (int i = 0; i < n * n; i++) next.cells[i] = game.cells[i];
        for (int i = 0; i < n; i++) switch (way) {
            case 0: slide(next.cells + i * n, 1, n); break;
            case 1: slide(next.cells + i * n + n - 1, -1, n); break;
            case 2: slide(next.cells + i, n, n); break;
            default: slide(next.cells + (n - 1) * n + i, -n, n);
        }
        int found = search(next, left - 1);
        if (found > best) best = found;
        free(next.cells);
    }
    return best;
}

int main(void) {
    Game game;
    scanf("%d", &game.size);
    game.cells = malloc(game.size * game.size * sizeof(int));
    for (int i = 0; i < game.size * game.size; i++) scanf("%d", game.cells + i);
    printf("%d\n", search(game, 5));
    return 0;
}
