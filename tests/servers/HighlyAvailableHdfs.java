import java.io.File;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.qjournal.MiniQJMHACluster;

/** Serves HDFS on loopback from three name nodes, until it is killed: an observer, a standby and the active one. */
public class HighlyAvailableHdfs {
  public static void main(String[] args) throws Exception {
    HdfsConfiguration conf = new HdfsConfiguration();
    conf.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, new File(args[0]).getAbsolutePath());
    conf.setInt("dfs.replication", 1);
    for (String server : new String[] {"journalnode.rpc", "journalnode.http", "namenode.rpc", "namenode.http"}) {
      conf.set("dfs." + server + "-bind-host", "127.0.0.1");
    }
    conf.setBoolean("dfs.namenode.state.context.enabled", true);
    conf.setBoolean("dfs.ha.tail-edits.in-progress", true);
    conf.set("dfs.ha.tail-edits.period", "1s"); // How far the observer lags.
    MiniQJMHACluster.Builder builder = new MiniQJMHACluster.Builder(conf).setNumNameNodes(3);
    builder.getDfsBuilder().numDataNodes(1).checkExitOnShutdown(false);
    MiniDFSCluster cluster = builder.build().getDfsCluster();
    cluster.transitionToActive(2);
    cluster.transitionToObserver(0);
    cluster.waitClusterUp();
    System.out.printf("HDFS is ready on %d %d %d%n",
        cluster.getNameNodePort(0), cluster.getNameNodePort(1), cluster.getNameNodePort(2));
    Thread.currentThread().join();
  }
}
