/**
 * Chinese words for what tools most often name in English. A word is a pair of characters, as
 * ../words.ts splits them; ../lexicon.ts explains the rows.
 */
export const CHINESE = `
文件 > file
目录, 件夹 > directory, folder
配置, 设置 > config, setting
内容 > content
仓库 > repository
分支 > branch
提交 > commit
代码 > code
问题, 工单, 缺陷 > issue, ticket
任务, 待办 > task
项目 > project
评论, 备注 > comment, note
标签 > label, tag
版本 > version, release
日志 > log
错误, 异常, 报错 > error
状态 > status
构建, 水线 > build, pipeline
测试 > test
用户, 成员 > user, member
客户 > customer
团队 > team
权限 > permission
邮件 > email
消息, 短信 > message
频道, 群组 > channel
日历, 日程, 会议 > calendar, event
文档, 笔记 > document, note
页面, 网页 > page
截图 > screenshot
图片, 照片 > image
视频 > video
据库 > database
表格, 据表 > table, sheet
记录 > record
订单 > order
发票, 账单 > invoice
商品, 产品 > product
付款, 支付 > payment
价格 > price
余额 > balance
报告, 报表 > report
告警, 警报 > alert
指标 > metric
集群 > cluster
容器 > container
进程 > process
地址, 地图 > address, map
路线 > route, direction
天气 > weather
新闻 > news
`;

/** Chinese verbs, in rows like those of ./requests.ts. */
export const CHINESE_VERBS = `
查看, 获取, 读取, 显示, 查询 > get, search
列出, 列表 > list
搜索, 查找, 检索 > search
创建, 新建, 添加, 新增 > create
写入, 保存 > write
修改, 更新, 编辑, 更改 > update
移动 > move
上传 > upload
下载 > download
关闭 > close
分配 > assign
重启 > restart
回复 > comment, send
发送, 通知 > send
发布 > publish
部署 > deploy
退款, 付款 > pay
运行, 执行 > run, execute
删除, 移除, 清空 > delete
停止, 终止 > stop
取消 > cancel
合并 > merge
`;
