// One task: the contexts that the program's classes see, and the map, combine and reduce loops.
#include <algorithm>
#include <chrono>
#include <exception>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "hadoop/Pipes.hh"
#include "hadoop/StringUtils.hh"
#include "link.hh"

using HadoopUtils::Error;
using std::string;

namespace HadoopPipes {
namespace detail {
namespace {

const std::chrono::milliseconds REPORT_INTERVAL(100);

class Settings final : public JobConf {
 public:
  void receive(Link& link) {
    link.expect(Down::SET_JOB_CONF);
    for (int pairs = link.number() / 2; pairs > 0; --pairs) link.fill(values_[link.text()]);
  }
  bool hasKey(const string& key) const override { return values_.count(key) != 0; }
  const string& get(const string& key) const override {
    if (!hasKey(key)) throw Error("the job has no setting named " + key);
    return values_.at(key);
  }
  int getInt(const string& key) const override { return HadoopUtils::toInt(get(key)); }
  float getFloat(const string& key) const override { return HadoopUtils::toFloat(get(key)); }
  bool getBoolean(const string& key) const override { return HadoopUtils::toBool(get(key)); }

 private:
  std::map<string, string> values_;
};

// Gathers status, counters and progress, so that a program may report with every record at no cost.
class Reporter {
 public:
  explicit Reporter(Link& link) : link_(link) {}

  int counter(const string& group, const string& name) {
    auto entry = ids_.emplace(std::make_pair(group, name), static_cast<int>(ids_.size()));
    if (entry.second) {
      link_.send(Up::REGISTER_COUNTER, entry.first->second, group, name);
      amounts_.push_back({false, 0});
    }
    return entry.first->second;
  }
  void add(int counter, uint64_t amount) { amounts_.at(counter) = {true, amounts_.at(counter).second + amount}; }
  void setStatus(const string& status) { status_ = status, hasStatus_ = true; }
  void tick() {
    if (std::chrono::steady_clock::now() >= due_) report();
  }
  void report() {
    if (hasStatus_) link_.send(Up::STATUS, status_);
    hasStatus_ = false;
    for (int id = 0; id < static_cast<int>(amounts_.size()); ++id) {
      if (amounts_[id].first) link_.send(Up::INCREMENT_COUNTER, id, static_cast<int64_t>(amounts_[id].second));
      amounts_[id] = {false, 0};
    }
    link_.send(Up::PROGRESS, fraction);
    link_.flush();
    due_ = std::chrono::steady_clock::now() + REPORT_INTERVAL;
  }

  float fraction = 0;

 private:
  Link& link_;
  std::map<std::pair<string, string>, int> ids_;
  std::vector<std::pair<bool, uint64_t>> amounts_;  // Whether each was touched since the last report, and by how much.
  string status_;
  bool hasStatus_ = false;
  std::chrono::steady_clock::time_point due_;
};

struct Session {
  Session() : reporter(link) {}
  Link link;
  Settings settings;
  Reporter reporter;
};

template <class Interface>
class Context : public Interface {
 public:
  explicit Context(Session& session) : session_(session), link_(session.link) {}
  const JobConf* getJobConf() override { return &session_.settings; }
  const string& getInputKey() override { return key_; }
  const string& getInputValue() override { return value_; }
  void progress() override { session_.reporter.tick(); }
  void setStatus(const string& status) override {
    session_.reporter.setStatus(status);
    progress();
  }
  TaskContext::Counter* getCounter(const string& group, const string& name) override {
    return new TaskContext::Counter(session_.reporter.counter(group, name));
  }
  void incrementCounter(const TaskContext::Counter* counter, uint64_t amount) override {
    session_.reporter.add(counter->getId(), amount);
    progress();
  }

 protected:
  Session& session_;
  Link& link_;
  string key_, value_;
};

// Sends a map's records up, each with its partition if the program has a partitioner.
struct MapOutput {
  void send(Link& link, const string& key, const string& value) {
    if (partitioner) link.send(Up::PARTITIONED_OUTPUT, partitioner->partition(key, reduces), key, value);
    else link.send(Up::OUTPUT, key, value);
  }
  int reduces = 0;
  std::unique_ptr<Partitioner> partitioner;
};

// Holds a map's records until they fill the sort buffer, then runs the combiner over them in the order of their keys.
class Combining final : public Context<ReduceContext> {
 public:
  Combining(Session& session, Reducer* combiner, MapOutput& output)
      : Context(session), combiner_(combiner), output_(output) {
    const char* megabytes = "mapreduce.task.io.sort.mb";
    limit_ = static_cast<size_t>(session.settings.hasKey(megabytes) ? session.settings.getInt(megabytes) : 100) << 20;
  }
  void hold(const string& key, const string& value) {
    std::vector<string>& values = groups_[key];
    if (values.empty()) held_ += key.size() + 2 * sizeof(Group);
    values.push_back(value);
    held_ += value.size() + 2 * sizeof(string);  // A vector may be half empty.
    if (held_ >= limit_) combine();
  }
  void close() {
    combine();
    combiner_->close();
  }
  bool nextValue() override {
    if (next_ == end_) return false;
    value_.swap(*next_++);
    return true;
  }
  void emit(const string& key, const string& value) override { output_.send(link_, key, value); }

 private:
  typedef std::pair<const string, std::vector<string>> Group;

  void combine() {
    std::vector<Group*> sorted;
    for (Group& group : groups_) sorted.push_back(&group);
    std::sort(sorted.begin(), sorted.end(), [](Group* a, Group* b) { return a->first < b->first; });
    for (Group* group : sorted) {
      key_ = group->first, next_ = group->second.begin(), end_ = group->second.end();
      combiner_->reduce(*this);
      progress();
    }
    groups_.clear();
    held_ = 0;
  }

  std::unique_ptr<Reducer> combiner_;
  MapOutput& output_;
  std::unordered_map<string, std::vector<string>> groups_;
  std::vector<string>::iterator next_, end_;
  size_t held_ = 0, limit_;
};

// The job says who reads, and who writes. A program that disagrees would lose records or wait for ever.
void checkAgreement(bool programHasOne, bool frameworkHasOne, const string& part, const string& setting) {
  if (programHasOne != frameworkHasOne) return;
  throw Error("the program defines " + string(programHasOne ? "a " : "no ") + part + ", so the job needs -D " +
              setting + (programHasOne ? "=false" : "=true"));
}

class MapTask final : public Context<MapContext> {
 public:
  using Context::Context;

  void run(const Factory& factory) {
    link_.fill(split_);
    output_.reduces = link_.number();
    bool piped = link_.number() != 0;
    reader_.reset(factory.createRecordReader(*this));
    checkAgreement(reader_ != nullptr, piped, "RecordReader", "hadoop.pipes.java.recordreader");
    if (output_.reduces > 0) prepareShuffle(factory);
    std::unique_ptr<Mapper> mapper(factory.createMapper(*this));
    if (!mapper) throw Error("the program defines no Mapper; name one with -map");
    while (reader_ ? readRecord() : receiveRecord()) {
      mapper->map(*this);
      progress();
    }
    if (reader_) reader_->close();
    mapper->close();
    mapper.reset();  // Its destructor may emit.
    if (combining_) combining_->close();
  }
  void emit(const string& key, const string& value) override {
    if (combining_) combining_->hold(key, value);
    else output_.send(link_, key, value);
    progress();
  }
  const string& getInputSplit() override { return split_; }
  const string& getInputKeyClass() override { return keyClass_; }
  const string& getInputValueClass() override { return valueClass_; }

 private:
  void prepareShuffle(const Factory& factory) {
    output_.partitioner.reset(factory.createPartitioner(*this));
    if (Reducer* combiner = factory.createCombiner(*this)) combining_.reset(new Combining(session_, combiner, output_));
  }
  bool readRecord() {
    if (!reader_->next(key_, value_)) return false;
    session_.reporter.fraction = reader_->getProgress();
    return true;
  }
  bool receiveRecord() {
    Down command = link_.command();
    if (command == Down::SET_INPUT_TYPES) {
      link_.fill(keyClass_);
      link_.fill(valueClass_);
      command = link_.command();
    }
    if (command == Down::CLOSE) return false;
    if (command != Down::MAP_ITEM) throw unexpected(command);
    link_.fill(key_);
    link_.fill(value_);
    return true;
  }

  string split_, keyClass_, valueClass_;
  MapOutput output_;
  std::unique_ptr<RecordReader> reader_;
  std::unique_ptr<Combining> combining_;
};

class ReduceTask final : public Context<ReduceContext> {
 public:
  using Context::Context;

  void run(const Factory& factory) {
    link_.number();  // The partition, which programs find among the settings.
    bool piped = link_.number() != 0;
    writer_.reset(factory.createRecordWriter(*this));
    checkAgreement(writer_ != nullptr, piped, "RecordWriter", "hadoop.pipes.java.recordwriter");
    std::unique_ptr<Reducer> reducer(factory.createReducer(*this));
    if (!reducer) throw Error("the program defines no Reducer; name one with -reduce, or pass -reduces 0");
    for (ahead_ = link_.command(); ahead_ == Down::REDUCE_KEY;) reduceGroup(*reducer);
    if (ahead_ != Down::CLOSE) throw unexpected(ahead_);
    reducer->close();
    reducer.reset();  // Its destructor may emit.
    if (writer_) writer_->close();
  }
  bool nextValue() override {
    if (ahead_ != Down::REDUCE_VALUE) return false;
    link_.fill(value_);
    ahead_ = link_.command();
    progress();
    return true;
  }
  void emit(const string& key, const string& value) override {
    if (writer_) writer_->emit(key, value);
    else link_.send(Up::OUTPUT, key, value);
    progress();
  }

 private:
  void reduceGroup(Reducer& reducer) {
    link_.fill(key_);
    ahead_ = link_.command();
    reducer.reduce(*this);
    while (nextValue()) continue;
  }

  Down ahead_ = Down::CLOSE;  // The command whose code has been read, and whose fields have not.
  std::unique_ptr<RecordWriter> writer_;
};

void runAssignment(Session& session, const Factory& factory) {
  Down command = session.link.command();
  if (command == Down::RUN_MAP) MapTask(session).run(factory);
  else if (command == Down::RUN_REDUCE) ReduceTask(session).run(factory);
  else throw unexpected(command);
}

void serve(const Factory& factory) {
  Session session;
  session.link.authenticate();
  session.link.expect(Down::START);
  if (session.link.number() != 0) throw Error("the framework speaks an unknown version of the Pipes protocol");
  session.settings.receive(session.link);
  runAssignment(session, factory);
  fflush(nullptr);  // The task commits once it is done, so a file that the program left open must be whole by then.
  session.reporter.report();
  session.link.send(Up::DONE);
  session.link.flush();
}

}  // namespace
}  // namespace detail

bool runTask(const Factory& factory) {
  try {
    detail::serve(factory);
    return true;
  } catch (const Error& error) {
    fprintf(stderr, "Hadoop Pipes Exception: %s\n", error.getMessage().c_str());
  } catch (const std::exception& error) {
    fprintf(stderr, "Hadoop Pipes Exception: %s\n", error.what());
  }
  return false;
}

}  // namespace HadoopPipes
