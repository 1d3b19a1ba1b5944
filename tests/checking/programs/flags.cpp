#include <algorithm>
#include <cstdio>
#include <cstring>
using namespace std;

int n, ans, a[22][22];
int dy[4] = {-1, 0, 1, 0}, dx[4] = {0, 1, 0, -1};

void tilt(int d) {
    bool done[22][22] = {};
    for (int p = 0; p < n; p++)
        for (int q = 0; q < n; q++) {
            int y = dy[d] > 0 ? n - 1 - p : p, x = dx[d] > 0 ? n - 1 - q : q;
            if (!a[y][x]) continue;
            while (true) {
                int ny = y + dy[d], nx = x + dx[d];
                if (ny < 0 || nx < 0 || ny >= n || nx >= n) break;
                if (a[ny][nx] == a[y][x] && !done[ny][nx]) {
                    a[ny][nx] *= 2; a[y][x] = 0;
                    done[ny][nx] = true;
                    break;
                }
                if (a[ny][nx]) break;
                swap(a[ny][nx], a[y][x]);
                y = ny; x = nx;
            }
        }
}

void solve(int cnt) {
    for (int i = 0; i < n; i++) ans = max(ans, *max_element(a[i], a[i] + n));
    if (cnt >= 5) return;
    int saved[22][22];
    memcpy(saved, a, sizeof a);
    for (int d = 0; d < 4; d++) {
        tilt(d);
        solve(cnt + 1);
        memcpy(a, saved, sizeof a);
    }
}

int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) scanf("%d", &a[i][j]);
    solve(0);
    printf("%d\n", ans);
}
