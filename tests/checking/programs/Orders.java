import java.util.*;

public class Orders {
    static class Tile {
        int value;
        boolean merged;

        Tile(int value) { this.value = value; }
    }

    static int n;

    static Tile at(Tile[][] map, int way, int i, int j) {
        int k = way % 2 == 0 ? j : n - 1 - j;
        return way < 2 ? map[i][k] : map[k][i];
    }

    static int play(int[][] start, int code) {
        Tile[][] map;
        map = new Tile[n][n];
        for (int y = 0; y < n; y++) for (int x = 0; x < n; x++) map[y][x] = new Tile(start[y][x]);
        for (int turn = 0; turn < 5; turn++, code /= 4) {
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) at(map, code % 4, i, j).merged = false;
                tiles:
                for (int j = 1; j < n; j++) {
                    for (int k = j; ; k--) {
                        if (k == 0) continue tiles;
                        Tile from = at(map, code % 4, i, k), to = at(map, code % 4, i, k - 1);
                        if (to.value != 0 && (to.value != from.value || to.merged)) break;
                        to.merged = to.value != 0;
                        to.value += from.value;
                        from.value = 0;
                        if (to.merged) break;
                    }
                }
            }
        }
        int best = 0;
        for (int y = 0; y < n; y++) for (int x = 0; x < n; x++) best = Math.max(best, map[y][x].value);
        return best;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int[][] start = new int[n][n];
        for (int[] row : start) for (int x = 0; x < n; x++) row[x] = in.nextInt();
        int answer = 0;
        for (int code = 0; code < 1024; code++) answer = Math.max(answer, play(start, code));
        System.out.println(answer);
    }
}
