#include <stdio.h>
#include <string.h>

int n, best, map[22][22];

int *cell(int way, int i, int j) {
    int k = way % 2 ? n + 1 - j : j;
    return way < 2 ? &map[i][k] : &map[k][i];
}

void play(int way, int count) {
    if (count == 5) {
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++)
                if (map[i][j] > best) best = map[i][j];
        return;
    }
    for (int i = 1; i <= n; i++) {
        int to = 1;
        for (int j = 2; j <= n; j++) {
            int tile = *cell(way, i, j);
            if (!tile) continue;
            *cell(way, i, j) = 0;
            if (*cell(way, i, to) == tile) *cell(way, i, to++) *= 2;
            else if (*cell(way, i, to)) *cell(way, i, ++to) = tile;
            else *cell(way, i, to) = tile;
        }
    }
    for (int next = 0; next < 4; next++) {
        int kept[22][22];
        memcpy(kept, map, sizeof map);
        play(next, count + 1);
        memcpy(map, kept, sizeof map);
    }
}

int main(void) {
    int start[22][22] = {{0}};
    scanf("%d", &n);
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) scanf("%d", &start[i][j]);
    for (int way = 0; way < 4; way++) {
        memcpy(map, start, sizeof map);
        play(way, 0);
    }
    printf("%d\n", best);
    return 0;
}
