rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data: null
  duration:
    nanoseconds: 13501303918
  files:
  - duration:
      nanoseconds: 13501303918
    message_count: 255
    path: bag.mcap
    starting_time:
      nanoseconds_since_epoch: 1798231494699412587
  message_count: 255
  relative_file_paths:
  - bag.mcap
  ros_distro: rosbags
  starting_time:
    nanoseconds_since_epoch: 1798231494699412587
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 162
    topic_metadata:
      name: /turn
      offered_qos_profiles: []
      serialization_format: cdr
      type: kibitz_msgs/msg/Turn
      type_description_hash: 
        RIHS01_abade4f39c652c22cfbf37326017ec3578492b503a61b7ab35431f3d138ebe9a
  - message_count: 23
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
  - message_count: 57
    topic_metadata:
      name: /wannabe/view
      offered_qos_profiles: []
      serialization_format: cdr
      type: kibitz_msgs/msg/View
      type_description_hash: 
        RIHS01_0100d368be8b4809a41c2b4bb84863d82327722947bbedb0ab4073ab53e2f625
  - message_count: 9
    topic_metadata:
      name: /wannabe/moved
      offered_qos_profiles: []
      serialization_format: cdr
      type: kibitz_msgs/msg/Moved
      type_description_hash: 
        RIHS01_baa8df265363af557b34a7a410261bf733c8776304710f330570692fd09a09c0
  version: 9
