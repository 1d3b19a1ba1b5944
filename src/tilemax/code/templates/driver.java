public static void main(String[] tilemax_arguments) throws Exception {
    java.util.Scanner tilemax_input = new java.util.Scanner(System.in);
    int tilemax_size = tilemax_input.nextInt();
    int[][] tilemax_board = new int[tilemax_size][tilemax_size];
    for (int[] tilemax_row : tilemax_board) {
        for (int tilemax_x = 0; tilemax_x < tilemax_size; tilemax_x++) tilemax_row[tilemax_x] = tilemax_input.nextInt();
    }
    int tilemax_choice = tilemax_input.nextInt();
CALLS
}
