package tilemax;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;
import javax.tools.ToolProvider;

/** Runs a program or the compiler once for each line that it reads. See running/resident.py. */
public final class TilemaxHost extends ThreadGroup implements Runnable {
    private final String mainClass;
    private volatile boolean hasFailed;

    private TilemaxHost(String mainClass) {
        super("main");
        this.mainClass = mainClass;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        hasFailed = true;
    }

    @Override
    public void run() {
        try {
            ClassLoader loader = Thread.currentThread().getContextClassLoader();
            Method main = Class.forName(mainClass, true, loader).getMethod("main", String[].class);
            main.setAccessible(true);
            boolean isStatic = Modifier.isStatic(main.getModifiers());
            hasFailed = !isStatic || main.getReturnType() != void.class;
            main.invoke(null, (Object) new String[0]);
        } catch (ReflectiveOperationException error) {
            hasFailed = true;
        }
    }

    /** Each run has a loader of its own, so that its static fields start anew. */
    private static int runProgram(String folder, String mainClass, PrintStream output)
            throws Exception {
        URL[] path = {new File(folder).toURI().toURL()};
        ClassLoader library = ClassLoader.getSystemClassLoader().getParent();
        Properties properties = (Properties) System.getProperties().clone();
        System.setProperty("java.class.path", folder);
        TilemaxHost group = new TilemaxHost(mainClass);
        try (InputStream input = new BufferedInputStream(new FileInputStream("tilemax.in"));
                URLClassLoader loader = new URLClassLoader(path, library)) {
            System.setIn(input);
            System.setOut(output);
            Thread[] alive = {new Thread(group, group, "main")};
            alive[0].setContextClassLoader(loader);
            alive[0].start();
            // A JVM would not wait for a daemon, and this one must not keep it.
            do {
                if (alive[0].isDaemon()) Runtime.getRuntime().halt(1);
                alive[0].join();
            } while (group.enumerate(alive) > 0);
        }
        System.setProperties(properties);
        return group.hasFailed ? 1 : 0;
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        PrintStream replies = System.out;
        Locale locale = Locale.getDefault();
        replies.println("done 0");
        for (String order; (order = orders.readLine()) != null; ) {
            String[] words = order.split("\t");
            int status;
            FileOutputStream file = new FileOutputStream("tilemax.out");
            PrintStream output = new PrintStream(new BufferedOutputStream(file), true, "UTF-8");
            if (words[0].equals("compile")) {
                String[] options = Arrays.copyOfRange(words, 1, words.length);
                Locale.setDefault(Locale.ENGLISH); // its messages are read
                status = ToolProvider.getSystemJavaCompiler().run(null, output, output, options);
                output.flush();
            } else {
                Locale.setDefault(locale);
                status = runProgram(words[1], words[2], output);
            }
            file.close(); // and not `output`: a JVM that ends flushes nothing either
            replies.println("done ".concat(Integer.toString(status))); // a + would link slowly;
        }
    }
}
