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
import java.util.Properties;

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
            hasFailed = !Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class;
            main.invoke(null, (Object) new String[0]);
        } catch (ReflectiveOperationException error) {
            hasFailed = true;
        }
    }

    /** Each run has a loader of its own, so that its static fields start anew. */
    private static int runProgram(String mainClass, PrintStream output) throws Exception {
        URL[] path = {new File(System.getProperty("java.class.path")).toURI().toURL()};
        Properties properties = (Properties) System.getProperties().clone();
        TilemaxHost group = new TilemaxHost(mainClass);
        try (InputStream input = new BufferedInputStream(new FileInputStream("tilemax.in"));
                URLClassLoader loader = new URLClassLoader(path, ClassLoader.getSystemClassLoader().getParent())) {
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
        replies.println("ready");
        for (String order; (order = orders.readLine()) != null; ) {
            String[] words = order.split("\t");
            int status;
            FileOutputStream file = new FileOutputStream("tilemax.out");
            PrintStream output = new PrintStream(new BufferedOutputStream(file), true, "UTF-8");
            if (words[0].equals("compile")) {
                String[] options = Arrays.copyOfRange(words, 1, words.length);
                status = javax.tools.ToolProvider.getSystemJavaCompiler().run(null, output, output, options);
                output.flush();
            } else {
                status = runProgram(words[1], output);
            }
            file.close(); // and not `output`: a JVM that ends flushes nothing either
            replies.println(status);
        }
    }
}
