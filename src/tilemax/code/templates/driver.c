#include <stdio.h>
int main(void) {
    int tilemax_size, tilemax_choice, tilemax_board[20][20];
    if (scanf("%d", &tilemax_size) != 1) return 1;
    for (int tilemax_cell = 0; tilemax_cell < tilemax_size * tilemax_size; tilemax_cell++) {
        if (scanf("%d", &tilemax_board[tilemax_cell / tilemax_size][tilemax_cell % tilemax_size]) != 1) return 1;
    }
    if (scanf("%d", &tilemax_choice) != 1) return 1;
CALLS
    return 0;
}
