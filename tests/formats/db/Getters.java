import java.sql.*;
import java.util.*;

/** Prints what each getter gives for the column v of each table, or ! where it refuses: URL USER PASSWORD TABLE... */
public class Getters {
  interface Getter { Object from(ResultSet row) throws Exception; }

  static String hex(byte[] bytes) { return bytes == null ? null : HexFormat.of().formatHex(bytes); }

  public static void main(String[] args) throws Exception {
    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    Getter[] getters = {
      row -> row.getString(1) == null ? null : hex(row.getString(1).getBytes("UTF-8")),
      row -> row.getLong(1),
      row -> row.getDouble(1),
      row -> (double) row.getFloat(1),
      row -> row.getBigDecimal(1),
      row -> row.getBoolean(1),
      row -> hex(row.getBytes(1)),
      row -> row.getDate(1),
      row -> row.getTime(1) == null ? null : row.getTime(1).getTime(),
      row -> row.getTimestamp(1),
    };
    try (Connection connection = DriverManager.getConnection(args[0], args[1], args[2])) {
      for (String table : Arrays.copyOfRange(args, 3, args.length)) {
        try (ResultSet row = connection.prepareStatement("SELECT v FROM " + table).executeQuery()) {
          row.next();
          StringJoiner line = new StringJoiner("|");
          for (Getter getter : getters) {
            try {
              line.add(String.valueOf(getter.from(row)));
            } catch (Exception refusal) {
              line.add("!");
            }
          }
          System.out.println(line);
        }
      }
    }
  }
}
