rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data: null
  duration:
    nanoseconds: 10275972867
  files:
  - duration:
      nanoseconds: 10275972867
    message_count: 150
    path: bag.mcap
    starting_time:
      nanoseconds_since_epoch: 1798268884013285403
  message_count: 150
  relative_file_paths:
  - bag.mcap
  ros_distro: rosbags
  starting_time:
    nanoseconds_since_epoch: 1798268884013285403
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 94
    topic_metadata:
      name: /turn
      offered_qos_profiles: []
      serialization_format: cdr
      type: kibitz_msgs/msg/Turn
      type_description_hash: 
        RIHS01_04e09375dbbc1d96c2d914ae7f2b48642d5144e241ed6ea18afaacc2788cdfe7
  - message_count: 22
    topic_metadata:
      name: /protagonist/outcome
      offered_qos_profiles: []
      serialization_format: cdr
      type: kibitz_msgs/msg/Label
      type_description_hash: 
        RIHS01_c76162dfff64cabe3764bfe00366eb89366bcd9bc696135adbc691f2daf622ef
  - message_count: 4
    topic_metadata:
      name: /antagonist/outcome
      offered_qos_profiles: []
      serialization_format: cdr
      type: kibitz_msgs/msg/Label
      type_description_hash: 
        RIHS01_c76162dfff64cabe3764bfe00366eb89366bcd9bc696135adbc691f2daf622ef
  - message_count: 30
    topic_metadata:
      name: /wannabe/view
      offered_qos_profiles: []
      serialization_format: cdr
      type: kibitz_msgs/msg/View
      type_description_hash: 
        RIHS01_0100d368be8b4809a41c2b4bb84863d82327722947bbedb0ab4073ab53e2f625
  version: 9
