package tilemax;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/** Runs inside a probed Java program. The files' formats are described in trace.py. */
public final class TilemaxProbe {
    private static final int MOST_ITEMS = 12;
    private static final int MOST_NESTING = 2;
    private static final int MOST_PROBES = 1 << 12;
    private static final long PROFILE_NANOSECONDS = 600_000_000;

    public static int depth;
    private static String only;
    private static String wanted;
    private static int size;
    private static int offset;
    private static int reads;
    private static int readsLeft;
    private static boolean mayExit;
    private static final BitSet switchedOn = new BitSet();
    private static ArrayDeque<Long> edges;
    private static PrintWriter trace;
    private static final Map<Class<?>, List<Field>> fields = new HashMap<>();
    private static final StringBuilder found = new StringBuilder();
    private static String lastReport;
    private static long step;
    private static long nextEdge;
    private static long room;
    private static long began;
    private static long lastTime;
    private static long[][] spent; // for each probe: its last step, its count and its time
    private static int currentProbe;
    private static boolean inWindow;
    private static boolean isTrial; // one run among many in this process
    private static ClassLoader learners;

    static {
        if (Files.exists(Paths.get("tilemax.request"))) {
            try {
                start(Files.readAllLines(Paths.get("tilemax.request")),
                        new PrintWriter("tilemax.trace", "UTF-8"),
                        TilemaxProbe.class.getClassLoader());
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
            Runtime.getRuntime().addShutdownHook(new Thread(trace::flush));
        }
    }

    /** Begins a run of the classes that this loader has. */
    static void start(List<String> request, PrintWriter to, ClassLoader loader) {
        only = request.get(0);
        ArrayDeque<Long> settings = numbersIn(request.get(1));
        size = settings.remove().intValue();
        offset = settings.remove().intValue();
        room = settings.remove();
        reads = settings.remove().intValue();
        mayExit = settings.remove() != 0;
        switchedOn.clear();
        for (long probe : numbersIn(request.get(2))) switchedOn.set((int) probe);
        edges = numbersIn(request.get(3));
        wanted = request.get(4);
        nextEdge = edges.isEmpty() ? 0 : edges.remove();
        trace = to;
        learners = loader;
        isTrial = loader != TilemaxProbe.class.getClassLoader();
        fields.clear();
        lastReport = "";
        step = depth = readsLeft = 0;
        inWindow = false;
    }

    private static ArrayDeque<Long> numbersIn(String line) {
        ArrayDeque<Long> numbers = new ArrayDeque<>();
        StringTokenizer words = new StringTokenizer(line);
        while (words.hasMoreTokens()) numbers.add(Long.valueOf(words.nextToken()));
        return numbers;
    }

    private static void profile(int probe) {
        long now = System.nanoTime();
        if (spent == null) {
            spent = new long[MOST_PROBES][3];
            began = lastTime = now = System.nanoTime();
        }
        spent[probe][0] = step;
        spent[probe][1]++;
        spent[probe][2] += now - lastTime;
        lastTime = now;
        if (now - began < PROFILE_NANOSECONDS) return;
        for (int i = 0; i < MOST_PROBES; i++) {
            long[] own = spent[i];
            if (own[1] > 0) trace.print(own[0] + " " + i + " 0 spent:" + own[1] + "," + own[2] + "\n");
        }
        stop("");
    }

    /** Whether this probe is to report. */
    public static boolean begin(int probe) {
        if (reads < 0) profile(probe);
        if (++step == nextEdge) {
            inWindow = !inWindow;
            if (edges.isEmpty()) stop("");
            else nextEdge = edges.remove();
        }
        currentProbe = probe;
        return inWindow || switchedOn.get(probe);
    }

    /** Takes the class whose code this is, and each local variable's name and value. */
    public static void report(Class<?> owner, Object... locals) {
        found.setLength(0);
        for (int i = 0; i < locals.length; i += 2) seeVariable((String) locals[i], locals[i + 1]);
        for (Class<?> type = owner; type != null; type = type.getEnclosingClass()) {
            for (Field field : fieldsOf(type)) {
                if (isStatic(field)) seeVariable(".".concat(field.getName()), valueOf(field, null));
            }
        }
        String report = found.toString();
        if (report.isEmpty() && !wanted.isEmpty()) return;
        StringBuilder line = new StringBuilder().append(step).append(' ').append(currentProbe);
        line.append(' ').append(depth).append(report.equals(lastReport) ? " ^" : report);
        trace.append(line).append('\n');
        lastReport = report;
        readsLeft = reads;
        room -= line.length() + 1;
        if (room < 0) stop("!\n");
    }

    /** A value that a statement reads. */
    public static <T> T read(int node, T value) {
        if (!inWindow && readsLeft <= 0) return value;
        readsLeft--;
        Object shown = value instanceof Integer || value instanceof Long ? value : "?";
        if (value instanceof Boolean) shown = (Boolean) value ? "T" : "F";
        boolean isText = value instanceof Character || value instanceof String;
        if (isText && isShortWord(value.toString())) shown = "'".concat(value.toString());
        String line = String.join("", "~", Integer.toString(node), " ", shown.toString(), "\n");
        trace.append(line);
        room -= line.length();
        return value;
    }

    private static boolean isShortWord(String text) {
        for (char letter : text.toCharArray()) {
            if (letter > 'z' || !Character.isLetterOrDigit(letter)) return false;
        }
        return text.length() < 9;
    }

    public static int read(int node, int value) { return read(node, (Integer) value); }
    public static long read(int node, long value) { return read(node, (Long) value); }
    public static boolean read(int node, boolean value) { return read(node, (Boolean) value); }
    public static short read(int node, short value) { return read(node, (Short) value); }
    public static byte read(int node, byte value) { return read(node, (Byte) value); }
    public static char read(int node, char value) { return read(node, (Character) value); }
    public static double read(int node, double value) { return read(node, (Double) value); }

    private static void stop(String mark) {
        trace.append(mark).flush();
        if (mayExit && isTrial) throw new Error();
        if (mayExit) Runtime.getRuntime().halt(0);
        switchedOn.clear();
        inWindow = false;
    }

    private static void seeVariable(String name, Object value) {
        if (only.isEmpty() || only.startsWith(name)) see(name, value, 0);
    }

    private static void see(String name, Object value, int nesting) {
        if (value == null || value instanceof Number || value instanceof boolean[]) return;
        if (!inWindow && value instanceof boolean[][]) return;
        if (!inWindow && wanted.isEmpty() && value instanceof int[][] && addPlain(name, (int[][]) value)) {
            return;
        }
        List<Object> items = itemsOf(value, Math.max(size * size + offset, MOST_ITEMS) + 1);
        if (inWindow && items != null && items.size() > offset + 1 && isRow(items.get(offset))) {
            List<Object> places = new ArrayList<>();
            for (Object part : new Object[] {value, items.get(offset), items.get(offset + 1)}) {
                places.add(System.identityHashCode(part));
            }
            add(name, '@', places);
        }
        if (items == null) {
            if (nesting >= MOST_NESTING) return;
            for (Field field : fieldsOf(value.getClass())) {
                if (isStatic(field)) continue;
                see(name.concat(".").concat(field.getName()), valueOf(field, value), nesting + 1);
            }
        } else if (!items.isEmpty() && items.get(0) instanceof Number) {
            if (items.size() >= size * size) add(name, '=', items.subList(0, size * size));
            if (inWindow || reads > 0) add(name, ':', items.subList(0, Math.min(items.size(), size + offset)));
        } else if (!add(name, '=', cellsOf(items))) {
            if (nesting >= MOST_NESTING || items.size() > MOST_ITEMS || name.endsWith("]")) return;
            for (int i = 0; i < items.size(); i++) {
                see(new StringBuilder(name).append('[').append(i).append(']').toString(),
                        items.get(i), nesting + 1);
            }
        }
    }

    /** As `add` does, for the commonest board and without boxing. */
    private static boolean addPlain(String name, int[][] rows) {
        int end = offset + size;
        for (int y = offset; y < end; y++) {
            if (y >= rows.length || rows[y] == null || rows[y].length < end) return false;
        }
        found.append(' ').append(name);
        char mark = '=';
        for (int y = offset; y < end; y++) {
            for (int x = offset; x < end; x++, mark = ',') found.append(mark).append(rows[y][x]);
        }
        return true;
    }

    private static boolean isRow(Object value) {
        return value != null && itemsOf(value, 0) != null;
    }

    private static List<Object> cellsOf(List<Object> rows) {
        if (rows.size() < offset + size) return null;
        List<Object> cells = new ArrayList<>();
        for (Object row : rows.subList(offset, offset + size)) {
            List<Object> items = row == null ? null : itemsOf(row, offset + size);
            if (items == null || items.size() < offset + size) return null;
            cells.addAll(items.subList(offset, offset + size));
        }
        return cells;
    }

    private static boolean add(String name, char mark, List<Object> cells) {
        if (cells == null) return false;
        int start = found.length();
        found.append(' ').append(name);
        for (Object cell : cells) {
            Number tile = tileIn(cell);
            if (tile == null) {
                found.setLength(start);
                return false;
            }
            found.append(mark).append(tile.longValue());
            mark = ',';
        }
        if (!wanted.isEmpty() && !wanted.contains(found.substring(start + name.length() + 2))) {
            found.setLength(start);
        }
        return true;
    }

    /** A cell may be an object with a tile and a flag, or null for no tile. */
    private static Number tileIn(Object cell) {
        if (cell == null) return 0;
        if (cell instanceof Number) return (Number) cell;
        for (Field field : fieldsOf(cell.getClass())) {
            if (!isStatic(field) && valueOf(field, cell) instanceof Number) {
                return (Number) valueOf(field, cell);
            }
        }
        return null;
    }

    private static List<Object> itemsOf(Object value, int most) {
        List<Object> items = new ArrayList<>();
        if (value instanceof int[]) {
            int[] row = (int[]) value;
            for (int i = 0; i < Math.min(most, row.length); i++) items.add(row[i]);
        } else if (value instanceof Object[]) {
            return Arrays.asList((Object[]) value).subList(0, Math.min(most, ((Object[]) value).length));
        } else if (value.getClass().isArray()) {
            int count = Math.min(most, Array.getLength(value));
            for (int i = 0; i < count; i++) items.add(Array.get(value, i));
        } else if (value instanceof Collection) {
            for (Object item : (Collection<?>) value) {
                if (items.size() == most) break;
                items.add(item);
            }
        } else {
            return null;
        }
        return items;
    }

    /** Only the learner's own classes are looked into. */
    private static List<Field> fieldsOf(Class<?> type) {
        List<Field> own = fields.get(type);
        if (own == null) {
            fields.put(type, own = new ArrayList<>());
            if (type.getClassLoader() != learners) return own;
            for (Field field : type.getDeclaredFields()) {
                field.setAccessible(true);
                own.add(field);
            }
        }
        return own;
    }

    private static boolean isStatic(Field field) {
        return Modifier.isStatic(field.getModifiers());
    }

    private static Object valueOf(Field field, Object object) {
        try {
            return field.get(object);
        } catch (IllegalAccessException error) {
            return null;
        }
    }
}
