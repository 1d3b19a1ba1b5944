package study.week3;

import java.io.*;
import java.util.*;

// public class Main was the old name
public class Game {
    static int n, max;

    static int[][] move(int[][] map, int dir) {
        int[][] next = new int[n][n];
        for (int i = 0; i < n; i++) {
            Deque<Integer> q = new ArrayDeque<>();
            for (int j = 0; j < n; j++) {
                int k = dir % 2 == 0 ? j : n - 1 - j;
                int v = dir < 2 ? map[i][k] : map[k][i];
                if (v != 0) q.add(v);
            }
            for (int j = 0; !q.isEmpty(); j++) {
                Integer v = q.poll();
                if (v.equals(q.peek())) v += q.poll();
                int k = dir % 2 == 0 ? j : n - 1 - j;
                if (dir < 2) next[i][k] = v; else next[k][i] = v;
            }
        }
        return next;
    }

    static void play(int[][] map, int count) {
        if (count == 5) {
            for (int[] row : map) for (int v : row) max = Math.max(max, v);
            return;
        }
        for (int dir = 0; dir < 4; dir++) {
            int[][] next = move(map, dir);
            play(next, count + 1);
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        n = Integer.parseInt(in.readLine());
        int[][] map = new int[n][n];
        for (int i = 0; i < n; i++) {
            String[] parts = in.readLine().split(" ", -1);
            for (int j = 0; j < parts.length; j++) map[i][j] = Integer.parseInt(parts[j]);
        }
        play(map, 0);
        System.out.println(max);
    }
}
