package tilemax;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Runs many variants of a learner's Java program, one after another. See code/trial.py. */
public final class TilemaxTrials extends ClassLoader implements Runnable {
    private static final int STACK_BYTES = 1 << 20; // so that an endless recursion ends soon
    private static final Map<String, byte[]> classes = new HashMap<>();
    private static final Error STOP = new Error();

    public static final int[] on = new int[1 << 14];
    private static long fuel;
    private static boolean endedWell;
    private final String mainClass;

    private TilemaxTrials(String mainClass) {
        super(TilemaxTrials.class.getClassLoader());
        this.mainClass = mainClass;
    }

    public static void tick() {
        if (--fuel < 0) throw STOP;
    }

    public static void exit(int code) {
        endedWell = code == 0;
        throw STOP;
    }

    /** Each run has a loader of its own, so that its static fields start anew. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        if (name.startsWith("java") || name.startsWith("jdk.") || name.startsWith("sun.")
                || name.startsWith("tilemax.Tilemax")) {
            return super.loadClass(name, resolve);
        }
        try {
            byte[] code = classes.get(name);
            if (code == null) {
                String file = name.replace('.', '/').concat(".class");
                code = Files.readAllBytes(Paths.get(System.getProperty("java.class.path"), file));
                classes.put(name, code);
            }
            return defineClass(name, code, 0, code.length);
        } catch (IOException error) {
            throw new ClassNotFoundException(name);
        }
    }

    @Override
    public void run() {
        try {
            Method main = loadClass(mainClass).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
            endedWell = true;
        } catch (InvocationTargetException | LinkageError error) {
            // It crashed, ran out of fuel or called exit, which has said how it ended.
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        String[] all = new String(Files.readAllBytes(Paths.get("tilemax.trials")), "UTF-8").split("\0");
        PrintWriter results = new PrintWriter("tilemax.trace", "UTF-8");
        System.setErr(new PrintStream(new ByteArrayOutputStream()));
        for (int first = 0; first < all.length; first += 4) {
            String[] fields = Arrays.copyOfRange(all, first, first + 4); // class, choices, input, request
            String[] numbers = fields[1].split(" ");
            Arrays.fill(on, 0);
            for (int i = 1; i < numbers.length; i += 2) {
                on[Integer.parseInt(numbers[i])] = Integer.parseInt(numbers[i + 1]);
            }
            long given = fuel = Long.parseLong(numbers[0]);
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            StringWriter trace = new StringWriter();
            TilemaxTrials loader = new TilemaxTrials(fields[0]);
            TilemaxProbe.start(Arrays.asList(fields[3].split("\n", -1)), new PrintWriter(trace), loader);
            System.setIn(new ByteArrayInputStream(fields[2].getBytes("UTF-8")));
            System.setOut(new PrintStream(output));
            endedWell = false;

            ThreadGroup group = new ThreadGroup("trial");
            Thread[] alive = {new Thread(group, loader, "main", STACK_BYTES)};
            alive[0].start();
            do alive[0].join(); while (group.enumerate(alive) > 0);

            String printed = endedWell && fuel >= 0 && output.size() < 2000 ? output.toString() : "";
            results.append(Long.toString(given - fuel)).append(' ');
            results.append(printed.trim().replace('\n', ',')).append('\n');
            results.append(trace.toString()).append('\u001e').flush();
        }
        results.close();
    }
}
