#include <array>
#include <iostream>
#include <queue>
#include <vector>
#define REP(i, n) for (int i = 0; i < (n); i++)
using namespace std;

int n;

class State {
    array<array<pair<int, bool>, 22>, 22> cell{};

  public:
    int turn = 0;
    static int limit() { return 5; }
    void read() {
        REP(y, n) REP(x, n) cin >> cell[y + 1][x + 1].first;
    }
    int &at(int way, int i, int j) {
        int k = way % 2 ? n - j : j + 1;
        return way < 2 ? cell[i + 1][k].first : cell[k][i + 1].first;
    }
    void push(int way);
    int top() const {
        int best = 0;
        REP(y, n) REP(x, n) best = max(best, cell[y + 1][x + 1].first);
        return best;
    }
};

void State::push(int way) {
    REP(i, n) {
        int kept[n], count = 0;
        bool fresh = false;
        REP(j, n) {
            int tile = at(way, i, j);
            if (!tile) continue;
            fresh = count && !fresh && kept[count - 1] == tile;
            if (fresh) kept[count - 1] *= 2;
            else kept[count++] = tile;
        }
        REP(j, n) at(way, i, j) = j < count ? kept[j] : 0;
    }
}

int main() {
    cin >> n;
    State first;
    first.read();
    queue<State> waiting;
    waiting.push(first);
    int answer = 0;
    while (!waiting.empty()) {
        State now = waiting.front();
        waiting.pop();
        answer = max(answer, now.top());
        if (now.turn == State::limit()) continue;
        for (int way = 0; way < 4; way++) {
            State next = now;
            next.push(way);
            next.turn++;
            waiting.push(next);
        }
    }
    cout << answer << "\n";
}
